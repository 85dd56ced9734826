load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" && "$PYTHON" -m pictures
}

passed() {
    [ -e "$BATS_FILE_TMPDIR/$1.passed" ] || { cat "$BATS_FILE_TMPDIR/$1.failed" && false; }
}

# Pictures 1 to 4, of which the second is bad.
photos() {
    mkdir photos
    for k in 1 3 4; do echo "P2 1 1 255 $k" >"photos/$k.pgm"; done
    echo 'P2 9 9' >photos/2.pgm
}

@test "EXIF orientation turns JPEG, PNG, WebP and TIFF upright" { passed orientation; }
@test "transparent pictures are laid over a background on which they show" { passed alpha; }
@test "TIFF and WebP match Pillow, in every layout" { passed formats; }
@test "corrupt JPEG files are all named, and sound ones with stray bytes open" { passed damage; }
@test "a large photo stays in its file, or is resized from a reduced scale" { passed reduction; }
@test "--like gives new pictures the saved channels and depth" { passed likeness; }

@test "--skip-bad leaves labels, ids and edges with their own pictures" {
    photos
    fails 'photos/2.pgm: the PGM header' 'pack photos'
    printf '%s\n' a lost b c >list.txt
    printf '%s\n' id,label photos/1.pgm,a photos/2.pgm,lost photos/3.pgm,b photos/4.pgm,c >pairs.csv
    for file in list.txt pairs.csv; do
        same "$(pack photos --skip-bad --labels $file | unpack y | xargs)" \
            'id,label photos/1.pgm,a photos/3.pgm,b photos/4.pgm,c'
    done
    sed 's,photos/,,' pairs.csv >bare.csv
    for file in pairs.csv bare.csv; do
        same "$(pack photos --skip-bad | pack - --labels $file | unpack y | xargs)" \
            'id,label photos/1.pgm,a photos/3.pgm,b photos/4.pgm,c'
    done
    mkdir other && cp photos/1.pgm other/2.pgm
    fails 'which was skipped' 'pack photos other --skip-bad | pack - --labels bare.csv'
    printf '%s\n' w x y z >ids.txt
    printf '%s\n' 'w x' 'y z' >edges.txt
    pack photos --skip-bad --ids ids.txt --graph edges.txt >out.seep
    same "$(unpack image out.seep | tail -n 3 | xargs)" 'w,1 y,3 z,4'
    same "$(unpack W out.seep | tail -n 1 | xargs)" 'y z 1'
    same "$(unpack skipped out.seep)" x
}

@test "a picture in a format that is not read is a bad file, unless a readable copy lies beside it" {
    photos
    rm photos/2.pgm
    touch photos/5.HEIC photos/6.gif photos/7.nef
    fails '3 of the 6 pictures cannot be read' 'pack photos'
    for copy in 5.jpg 6.png 7.JPG 8; do cp photos/1.pgm "photos/$copy"; done
    same "$(pack photos | unpack id | xargs basename -a | xargs)" '1.pgm 3.pgm 4.pgm 5.jpg 6.png 7.JPG 8'
}

@test "commands read the pixels again from the files, and name one that has moved or changed" {
    cp -R "$SAMPLE/textures" textures
    pack textures --folder-labels --resize 20x20 | holdout --per-class 2 >embedded.seep
    pack textures --folder-labels --resize 20x20 --embed 0 | holdout --per-class 2 >linked.seep
    mkdir elsewhere && cd elsewhere
    for steps in 'unpack image' 'hog | unpack X' 'dxdy | unpack X' 'knn | unpack W' 'seep label - --features raw'; do
        same_output "cat ../linked.seep | $steps" "cat ../embedded.seep | $steps"
    done
    for part in 1 2; do knn -k 2 --connect --shard "$part/2" ../linked.seep >"$part.seep"; done
    same_output 'stitch 1.seep 2.seep | unpack W' 'knn -k 2 --connect ../embedded.seep | unpack W'
    for form in linked embedded; do knn "../$form.seep" | harmonic >"$form.seep"; done
    same_output 'pack ../textures --like linked.seep --embed 0 | extend linked.seep | unpack' \
        'pack ../textures --like embedded.seep | extend embedded.seep | unpack'
    cp ../textures/spots/{1,2}.png
    fails 'textures/spots/2.png has changed' 'hog ../linked.seep'
    rm ../textures/checks/3.png
    fails 'textures/checks/3.png is needed' 'unpack image ../linked.seep'
}

@test "shards of pictures left in their files stitch into the view of embedded ones" {
    pack "$SAMPLE/textures" --embed 0 >linked.seep
    pack "$SAMPLE/textures" >embedded.seep
    for filter in colour-histogram lbp patch-covariance hog dxdy; do
        for part in 1 2; do $filter --to view --shard "$part/2" linked.seep >"$part.seep"; done
        same_output 'stitch 2.seep 1.seep | unpack view' "$filter --to view embedded.seep | unpack view"
    done
}
