# The array and picture formats, through pack.
load helpers

@test ".npy: every real type, order and byte order keeps its values" {
    "$PYTHON" -m arrays npy
}

@test "three or four axes are a stack of pictures" {
    "$PYTHON" -m arrays stacks
}

@test "vectors are labels and ids, and long ids keep every digit" {
    "$PYTHON" -m arrays names
}

@test ".npz: arrays are found by name, and every sparse format is read" {
    "$PYTHON" -m arrays npz
}

@test "MATLAB: versions 4 to 7.3, text, and damage" {
    "$PYTHON" -m arrays matlab
}

@test "Matrix Market and svmlight" {
    "$PYTHON" -m arrays text_formats
}

@test "rarer forms: svmlight's fields, Octave's text, MATLAB's objects, Fortran's order and exponents, Booleans" {
    "$PYTHON" -m array_variants
}

@test "IDX: every type" {
    "$PYTHON" -m arrays idx
}

@test "PNG, JPEG and PGM match Pillow, and so does resampling" {
    "$PYTHON" -m arrays pictures
}

@test "a folder: order, labels, hidden files, loops and mixed colour" {
    "$PYTHON" -m arrays folders
}

@test "a small file that claims terabytes or inflates without end is refused in 1 GiB" {
    needs_plain_build
    "$PYTHON" -m arrays write_bombs
    local files=(*)
    same "${#files[@]}" 15
    for file in "${files[@]}"; do
        fails "$file" "ulimit -v 1048576; pack $file"
        run ! pack "$file"
        [[ $output == *"limit"* || $output == *"cut short"* || $output == *corrupt* ]]
    done
}

@test "every public array and picture has the values that its usual library reads" {
    needs_data formats
    "$PYTHON" -m arrays public_files
}
