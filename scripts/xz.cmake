# CMake is the only xz compressor among the build's tools. xz.mjs runs this.
file(ARCHIVE_CREATE OUTPUT ${FILE}.xz PATHS ${FILE} FORMAT raw COMPRESSION XZ)
