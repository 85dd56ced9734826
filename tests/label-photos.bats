load helpers

# Noisy discs of three hues and one brightness, at any size and place: gradients cannot tell them apart.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$PYTHON" - <<'END'
import os
import numpy as np
from PIL import Image

rng = np.random.default_rng(0)
os.mkdir("photos")
with open("truth.csv", "w") as truth:
    print("id,label", file=truth)
    for k in range(45):
        name, colour = [("red", (220, 70, 70)), ("green", (40, 165, 50)), ("blue", (70, 110, 255))][k % 3]
        y, x = np.indices((70, 90) if k % 2 else (90, 70))
        inside = np.hypot(y - rng.uniform(25, 45), x - rng.uniform(25, 45)) < rng.uniform(18, 25)
        pixels = np.where(inside[..., None], colour, 200) + rng.normal(0, 6, (*inside.shape, 1))
        photo = Image.fromarray(np.uint8(pixels.clip(0, 255)))
        (photo if k else photo.resize((1100, 1400))).save(f"photos/{k}.jpg")
        print(f"photos/{k}.jpg,{name}", file=truth)
END
    head -n 7 truth.csv >known.csv
    seep label photos --labels known.csv --save run.seep -o labelled.csv
}

setup() {
    common_setup
    cd "$BATS_FILE_TMPDIR" || return
}

@test "photos are told apart by their colour, and extend repeats the views" {
    same_output 'cut -d, -f1,2 labelled.csv' 'cat truth.csv'
    same_output 'pack photos --like run.seep | extend run.seep | unpack | cut -d, -f1,2' 'cat truth.csv'
}

@test "a saved run is small, and still gives the pixels" {
    holds "$(wc -c <run.seep) / 45 < 12000"
    same_output 'hog run.seep | unpack X' 'pack photos | hog | unpack X'
}

@test "grey pictures are photos only if they are large, and then go without the colour view" {
    notices 'as pictures' "pack '$SAMPLE/textures' | tune"
    notices 'by their texture and gradients' "pack '$SAMPLE/textures' --resize 150x150 --embed 0 | tune"
}

@test "copies of a file count once, though their paths differ" {
    mkdir copies && cp photos/1.jpg copies/a.jpg
    contains "$(pack photos copies --embed 0 | tune)" 'seep distinct |'
    contains "$(pack photos copies --embed 0 | distinct | describe)" '45 rows'
}
