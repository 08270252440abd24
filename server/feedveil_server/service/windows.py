"""A Task Scheduler task that runs when this user logs on."""

import getpass
import os
import subprocess
from pathlib import Path
from xml.sax.saxutils import escape

from feedveil_server.saving import save
from feedveil_server.service.manager import DESCRIPTION, launch_command, run, succeeds
from feedveil_server.service.state import State

# Naming the user in the trigger is what lets a standard account add the task. The settings undo defaults that would
# stop the server on battery power or after three days, and run it at low priority.
_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>{description}</Description></RegistrationInfo>
  <Triggers><LogonTrigger><Enabled>true</Enabled><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author">
      <UserId>{user}</UserId><LogonType>InteractiveToken</LogonType><RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Author"><Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec></Actions>
</Task>
"""


class TaskScheduler:
    def __init__(self, state: State) -> None:
        self._state = state
        # Task names are shared by all of a computer's accounts.
        self._name = f"Feedveil for {getpass.getuser()}"

    def location(self) -> str:
        return f'the task "{self._name}" in Task Scheduler'

    def is_installed(self) -> bool:
        return succeeds("schtasks", "/Query", "/TN", self._name)

    def install(self) -> None:
        python, *arguments = launch_command(self._state)
        task = _TASK.format(
            description=escape(DESCRIPTION),
            user=escape(f"{os.environ.get('USERDOMAIN', '.')}\\{getpass.getuser()}"),
            # pythonw opens no console window.
            program=escape(f'"{Path(python).with_name("pythonw.exe")}"'),
            arguments=escape(subprocess.list2cmdline(arguments)),
        )
        file = self._state.folder / "task.xml"
        save(file, [task.encode("utf-16")])
        run("schtasks", "/Create", "/TN", self._name, "/XML", str(file), "/F")
        run("schtasks", "/Run", "/TN", self._name)

    def uninstall(self) -> None:
        succeeds("schtasks", "/End", "/TN", self._name)
        run("schtasks", "/Delete", "/TN", self._name, "/F")
