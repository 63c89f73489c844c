@echo off
rem Set Chagok up if need be, and run it. Arguments go to `chagok`. This is ./play for Windows.
setlocal
call "%~dp0scripts\setup.cmd" play %*
if errorlevel 1 exit /b 1
"%~dp0.venv\Scripts\python.exe" -m chagok %*
exit /b %errorlevel%
