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

  // A subarray costs as much as copying dozens of entries.
  $copyPart: (from, fromStart, to, toStart, length) => {
    if (length > 64) to.set(from.subarray(fromStart, fromStart + length), toStart);
    else for (let k = 0; k < length; k++) to[toStart + k] = from[fromStart + k];
  },

  copyPartIn__deps: ["$Emval", "$viewOf", "$copyPart"],
  copyPartIn: (kind, to, length, array, start) => {
    const view = viewOf(kind);
    copyPart(Emval.toValue(array), start, view, to / view.BYTES_PER_ELEMENT, length);
  },

  copyPartOut__deps: ["$Emval", "$viewOf", "$copyPart"],
  copyPartOut: (kind, from, length, array, start) => {
    const view = viewOf(kind);
    copyPart(view, from / view.BYTES_PER_ELEMENT, Emval.toValue(array), start, length);
  },

  newArray__deps: ["$Emval", "$viewOf"],
  newArray: (kind, length) => Emval.toHandle(new (viewOf(kind).constructor)(length)),
});
