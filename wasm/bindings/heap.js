// An Emscripten library, which heap.h declares.
addToLibrary({
  $viewOf: (kind) => [HEAPU8, HEAP32, HEAPF32, HEAPF64][kind],

  lengthOf__deps: ["$Emval"],
  lengthOf: (array) => Emval.toValue(array).length,

  copyIn__deps: ["$Emval", "$viewOf"],
  copyIn: (kind, to, array) => {
    const view = viewOf(kind);
    view.set(Emval.toValue(array), to / view.BYTES_PER_ELEMENT);
  },

  copyOut__deps: ["$Emval", "$viewOf"],
  copyOut: (kind, from, length) => {
    const view = viewOf(kind);
    const start = from / view.BYTES_PER_ELEMENT;
    return Emval.toHandle(view.slice(start, start + length));
  },
});
