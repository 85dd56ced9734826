load helpers

@test "values match NumPy's" {
    "$PYTHON" -m photo_descriptors patch_covariance
}
