"""Stands in for systemctl, launchctl or schtasks: it reads the definition that it is given and runs what that names.

Usage: stand_in.py FOLDER TOOL ARGUMENT... It keeps the running process's id, and a copy of the task, in FOLDER.
"""

import os
import plistlib
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

folder = Path(sys.argv[1])
pid_file, task_file = folder / "pid", folder / "task.xml"


def start(command):
    nowhere = subprocess.DEVNULL
    pid_file.write_text(str(subprocess.Popen(command, stdout=nowhere, stderr=nowhere).pid))


def stop():
    os.kill(int(pid_file.read_text()), signal.SIGTERM)
    pid_file.unlink()


def start_unit(name):
    unit = (Path(os.environ["XDG_CONFIG_HOME"]) / "systemd" / "user" / name).read_text()
    start(shlex.split(re.search("^ExecStart=:(.*)", unit, re.MULTILINE)[1].replace("%%", "%")))


def start_task():
    action = ElementTree.parse(task_file).find("{*}Actions/{*}Exec")
    assert action.findtext("{*}Command").endswith('pythonw.exe"')
    start([sys.executable, *shlex.split(action.findtext("{*}Arguments"))])


match sys.argv[2:]:
    case ["systemctl", "--user", "show-environment" | "daemon-reload"] | ["launchctl", "enable", _]:
        pass
    case ["systemctl", "--user", "enable", "--now", name]:
        start_unit(name)
    case ["launchctl", "bootstrap", _, agent]:
        start(plistlib.loads(Path(agent).read_bytes())["ProgramArguments"])
    case ["schtasks", "/Run", "/TN", _]:
        start_task()
    case ["systemctl", "--user", "disable", "--now", _] | ["launchctl", "bootout", _] | ["schtasks", "/End", "/TN", _]:
        stop()
    case ["launchctl", "print", _]:
        sys.exit(not pid_file.exists())
    case ["schtasks", "/Create", "/TN", _, "/XML", task, "/F"]:
        task_file.write_bytes(Path(task).read_bytes())
    case ["schtasks", "/Query", "/TN", _]:
        sys.exit(not task_file.exists())
    case ["schtasks", "/Delete", "/TN", _, "/F"]:
        task_file.unlink()
    case unknown:
        sys.exit(f"Unknown command: {unknown}")
