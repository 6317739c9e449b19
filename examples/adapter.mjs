// python -m pyclust conform dbscan -- node examples/adapter.mjs
import { createInterface } from "node:readline";
import * as tasks from "./tasks.mjs";

// JSON.stringify would write both Infinity and NaN as null.
const spelledOut = (_, x) => (typeof x === "number" && !Number.isFinite(x) ? String(x) : x);

for await (const line of createInterface({ input: process.stdin })) {
  const question = JSON.parse(line);
  try {
    console.log(JSON.stringify(tasks[question.task](question), spelledOut));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
