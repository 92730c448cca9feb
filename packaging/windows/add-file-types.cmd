@echo off
rem Opens levels, matches and packs with the bundle where it now lies, for this user.
set "classes=HKCU\Software\Classes"
reg add "%classes%\Gridwright.File\DefaultIcon" /ve /d "%~dp0Gridwright Editor.exe,0" /f
reg add "%classes%\Gridwright.File\shell\open\command" /ve /d "\"%~dp0Gridwright Editor.exe\" \"%%1\"" /f
for %%e in (gwlevel gwmatch gwpack) do reg add "%classes%\.%%e" /ve /d Gridwright.File /f
