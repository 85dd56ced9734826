load helpers

@test "values match NumPy's" {
    "$PYTHON" -m photo_descriptors colour_histogram
}

@test "shards of pictures left in their files stitch into the view of embedded ones" {
    pack "$SAMPLE/textures" --embed 0 >linked.seep
    for part in 1 2; do colour-histogram --to view --shard "$part/2" linked.seep >"$part.seep"; done
    stitch 2.seep 1.seep | unpack view >stitched.csv
    pack "$SAMPLE/textures" | colour-histogram --to view | unpack view >whole.csv
    cmp stitched.csv whole.csv
}

@test "one red pixel in eight has the root 1/2, in the last saturation, first hue and last value" {
    echo "P3 8 1 255 255 0 0 $(printf '0 %.0s' {1..21})" >red.ppm
    same "$(pack red.ppm | colour-histogram --hues 2 --levels 2 | unpack X --format mtx | tail -n 6 |
        xargs printf '%.2f ')" '0.96 0.00 0.00 0.50 0.00 0.00 '
}
