"""Installing the libraries into one folder, with pip, npm, micromamba or apt-get.

Each language's function returns two commands: for its adapter, and for its script of faults.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from libraries import LIBRARIES

HERE = Path(__file__).resolve().parent


class CannotRun(Exception):
    """A tool is missing, or a command failed."""


def call(*command, folder=None, statuses=(0,)):
    """What a command prints."""
    words = [str(word) for word in command]
    try:
        text = {"encoding": "utf-8", "errors": "replace"}
        done = subprocess.run(words, cwd=folder, input="", capture_output=True, **text)
    except OSError as error:
        raise CannotRun(f"cannot start {words[0]}: {error.strerror}") from None
    if done.returncode not in statuses or (done.returncode and not done.stdout):
        raise CannotRun(f"{' '.join(words)} failed:\n{(done.stderr or done.stdout)[-1500:]}")
    return done.stdout


def once(stamp, *command):
    """Run a command, unless the stamp file shows that this very command has succeeded."""
    text = " ".join(map(str, command))
    if not stamp.exists() or stamp.read_text("utf-8") != text:
        print(f"installing {stamp.stem} into {stamp.parent}", flush=True)
        call(*command)
        stamp.write_text(text, "utf-8")


def tool(name, advice):
    if not (path := shutil.which(name)):
        raise CannotRun(f"{name} is not on the PATH: {advice}")
    return path


def pins(language, sign):
    return [name + sign + x.version for name, x in LIBRARIES.items() if x.language == language]


def for_python(name, folder):
    """One library at a time, so that one with no build for this machine spares the rest."""
    home = folder / "python"
    python = home / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    once(home / "venv.done", sys.executable, "-m", "venv", home)
    (home / "pins.txt").write_text("\n".join(["numpy==2.4.6", *pins("Python", "==")]))
    wanted = f"{name}=={LIBRARIES[name].version}", "scikit-learn"  # some use it or SciPy unasked
    once(home / f"{name}.done", python, "-m", "pip", "install", "-c", home / "pins.txt", *wanted)
    return [python, HERE / "adapter.py"], [python, HERE / "faults.py"]


def for_r(folder):
    micromamba, home = tool("micromamba", "it installs R from conda-forge"), folder / "r"
    options = ["--yes", "--prefix", home, "--override-channels", "--channel", "conda-forge"]
    if not (home / "conda-meta").exists():
        call(micromamba, "create", *options)
    once(home / "R.done", micromamba, "install", *options, "r-jsonlite=2.0.0", *pins("R", "="))
    rscript = [home / "bin/Rscript", "--vanilla"]
    return [*rscript, HERE / "adapter.R"], [*rscript, HERE / "faults.R"]


def for_javascript(folder):
    node, npm = (tool(name, "install Node.js 20 or later") for name in ("node", "npm"))
    (home := folder / "node").mkdir(exist_ok=True)
    options = ["--prefix", home, "--save-exact", "--ignore-scripts"]
    once(home / "packages.done", npm, "install", *options, *pins("JavaScript", "@"))
    return [[node, shutil.copy(HERE / name, home)] for name in ("adapter.mjs", "faults.mjs")]


def for_java(name, folder, jar):
    """Without a jar, Debian's package is unpacked into the folder, which needs no root."""
    tool("javac", "install a JDK, version 17 or later")
    java, home, version = tool("java", "install a JDK"), folder / "java", LIBRARIES[name].version
    if not jar and not (jar := home / f"usr/share/java/{name}.jar").exists():
        apt = tool("apt-get", f"give the path of {name}-{version}.jar with --jar")
        home.mkdir(exist_ok=True)
        call(apt, "download", f"lib{name}-java", folder=home)
        call("dpkg", "--extract", max(home.glob("*.deb")), home)
    try:
        with ZipFile(jar) as archive:
            about = archive.read(f"META-INF/maven/org.apache.commons/{name}/pom.properties")
    except (OSError, KeyError, BadZipFile) as error:
        raise CannotRun(f"cannot read {jar} as {name}: {error}") from None
    if f"version={version}" not in about.decode().split():
        raise CannotRun(f"{jar} is not {name} {version}")
    return [java, "-cp", jar, HERE / "Adapter.java"], None


def install(name, folder, jar):
    match LIBRARIES[name].language:
        case "Python":
            return for_python(name, folder)
        case "R":
            return for_r(folder)
        case "JavaScript":
            return for_javascript(folder)
    return for_java(name, folder, jar)
