// The groups that time the page. See cases.mjs for their form.
import { atMost } from "./targets.mjs";

export const pageGroups = [
  {
    name: "page",
    title: "The page in Chromium, from opening or from the pointer to the picture",
    task: "page",
    targets: [
      atMost(300, "first picture", "firstPicture", " ms"),
      atMost(16, "pointer to paint among 1,000 points, 95th percentile", "latency", " ms"),
      atMost(50, "longest task with 20,000 points", "task", " ms"),
    ],
    cases: [
      { name: "first picture", guides: ["firstPicture"] },
      { name: "first picture of 20,000 points", points: 20000, guides: ["task"] },
      { name: "drag on an empty page", gesture: "line" },
      { name: "drag among 100 points", gesture: "drag", points: 100 },
      { name: "drag among 1,000 points", gesture: "drag", points: 1000, guides: ["latency"] },
      { name: "drag among 1,000 points, at 2× density", gesture: "drag", points: 1000, density: 2 },
      { name: "drag among 20,000 points", gesture: "drag", points: 20000, guides: ["task"] },
      { name: "sweep γ over 1,000 points", gesture: "sweep", points: 1000 },
      { name: "sweep γ over 20,000 points", gesture: "sweep", points: 20000, guides: ["task"] },
    ],
  },
];
