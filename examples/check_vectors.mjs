// Once:       python -m pyclust cases dbscan --answers > dbscan.jsonl
// Ever after: node examples/check_vectors.mjs dbscan.jsonl
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as tasks from "./tasks.mjs";

const GIVE_LABELS = ["kmeans", "kmeans_own_start", "dbscan", "hdbscan"];

// The vectors number clusters from 0 as they first appear. Noise is -1.
function renumbered(labels) {
  const names = [...new Set(labels)].filter((label) => label !== -1);
  return labels.map((label) => names.indexOf(label));
}

function isClose(given, right, rtol) {
  if (right === "Infinity") return given === Infinity;
  if (!Array.isArray(right)) return Math.abs(given - right) <= rtol * Math.abs(right);
  return given.length === right.length && right.every((x, i) => isClose(given[i], x, rtol));
}

readFileSync(process.argv[2], "utf8").trim().split("\n").forEach((line, index) => {
  const { answer, rtol, ...question } = JSON.parse(line);
  test(`line ${index + 1}: ${question.task}, ${question.family}`, () => {
    const result = tasks[question.task](question);
    const given = GIVE_LABELS.includes(question.task) ? renumbered(result) : result;
    assert(isClose(given, answer, rtol), `got ${given}, but the answer is ${answer}`);
  });
});
