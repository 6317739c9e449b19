// Python, off the page's thread. A message names a function of book/, and has its arguments.
async function load() {
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const [python, zip] = await Promise.all([loadPyodide(), fetch("python.zip")]);
  python.unpackArchive(await zip.arrayBuffer(), "zip");
  return python.runPython(`
import json, pkgutil
lambda name, arguments: json.dumps(pkgutil.resolve_name(name)(*json.loads(arguments)))`);
}

let call;
onmessage = async ({ data: { name, values } }) => {
  try {
    call ??= await load();
    postMessage({ started: true });
    postMessage(JSON.parse(call(name, JSON.stringify(values))));
  } catch (error) {
    const why = call ? "Python failed." : "Python could not be loaded, so this cannot run. "
      + "The book needs npm when it is built, to fetch Pyodide.";
    postMessage({ ok: false, broken: true, text: `${why}\n${error.message}` });
  }
};
