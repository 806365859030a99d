# Run in the folder of the linked engine. xz packs it a fifth smaller than gzip, which the page's size limit needs.
file(ARCHIVE_CREATE OUTPUT engine.wasm.xz PATHS engine.wasm FORMAT raw COMPRESSION XZ)
