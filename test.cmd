@echo off
rem Set up the development tools if need be, and run the quick tests. Arguments go to pytest.
rem This is ./test --quick for Windows. The other tests drive programs that need Linux.
setlocal
cd /d "%~dp0"
call scripts\setup.cmd test
if errorlevel 1 exit /b 1
.venv\Scripts\python.exe -m pytest --quick %*
exit /b %errorlevel%
