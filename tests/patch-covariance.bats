load helpers

@test "values match NumPy's" {
    "$PYTHON" -m photo_descriptors patch_covariance
}

@test "shards of pictures left in their files stitch into the view of embedded ones" {
    pack "$SAMPLE/textures" --embed 0 >linked.seep
    for part in 1 2; do patch-covariance --to view --shard "$part/2" linked.seep >"$part.seep"; done
    stitch 2.seep 1.seep | unpack view >stitched.csv
    pack "$SAMPLE/textures" | patch-covariance --to view | unpack view >whole.csv
    cmp stitched.csv whole.csv
}
