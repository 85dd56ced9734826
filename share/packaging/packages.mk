# Debian 12 packages, by what needs them. `make deps` installs the first two lists, and those of the goals beside it.
BUILD_PACKAGES = gcc libc6-dev make libsuitesparse-dev libopenblas-dev liblapacke-dev zlib1g-dev \
	libmatio-dev libcsv-dev libzip-dev libpng-dev libjpeg-dev libsvm-dev pkgconf libhdf5-dev libjansson-dev \
	libexpat1-dev libutf8proc-dev libwebp-dev libtiff-dev libexif-dev libmicrohttpd-dev
EXAMPLE_PACKAGES = gnuplot-nox curl ca-certificates
TEST_PACKAGES = bats mandoc g++ liblemon-dev parallel python3-scipy python3-sklearn python3-pil python3-h5py \
	chromium chromium-driver python3-selenium python3-pandas python3-openpyxl r-base-core
CHECK_PACKAGES = clang clang-format clang-tidy libclang-rt-dev libomp-dev shellcheck flake8 mypy groff-base git \
	nodejs node-typescript eslint
BENCH_PACKAGES = python3-faiss python3-pynndescent dataset-fashion-mnist
DEB_PACKAGES = dpkg-dev lintian
