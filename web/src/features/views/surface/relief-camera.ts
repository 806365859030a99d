import { minIndex } from "d3-array";
import type { Pixel } from "../../../plot/tools.ts";

export interface Pose {
  yaw: number;
  pitch: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The box's height, as a share of its width. */
const TALL = 0.62;
const REACH = 16;

/** The rows of the matrix that takes a place in the box to WebGL's right, up and depth, each within ±1. */
export function camera({ yaw, pitch }: Pose, { width, height }: Size): number[][] {
  const unit = Math.min(width / 2.9, height / 2.45);
  const [cos, sin, level, steep] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  return [
    [cos, -sin, 0].map((entry) => (2 * unit * entry) / width),
    [sin * steep, cos * steep, TALL * level].map((entry) => (2 * unit * entry) / height),
    [sin * level, cos * level, -TALL * steep].map((entry) => entry / 4),
  ];
}

/** Gives the pixel at which a camera draws a place in the box. */
export function projection(matrix: number[][], { width, height }: Size) {
  return ([x, y, z]: number[]): Pixel => {
    const [right, up] = matrix.map((row) => row[0] * x + row[1] * y + row[2] * z);
    return [((1 + right) * width) / 2, ((1 - up) * height) / 2];
  };
}

/** The index of the place that is drawn nearest to a pixel, or −1 if none is within reach. */
export function placeNear(places: number[][], pose: Pose, size: Size, [left, top]: Pixel): number {
  const pixels = places.map(projection(camera(pose, size), size));
  const distances = pixels.map(([x, y]) => Math.hypot(x - left, y - top));
  const nearest = minIndex(distances);
  return distances[nearest] <= REACH ? nearest : -1;
}
