load helpers

@test "values match NumPy's" {
    "$PYTHON" -m photo_descriptors colour_histogram
}

@test "one red pixel in eight has the root 1/2, in the last saturation, first hue and last value" {
    echo "P3 8 1 255 255 0 0 $(printf '0 %.0s' {1..21})" >red.ppm
    same "$(pack red.ppm | colour-histogram --hues 2 --levels 2 | unpack X --format mtx | tail -n 6 |
        xargs printf '%.2f ')" '0.96 0.00 0.00 0.50 0.00 0.00 '
}
