@echo off
rem Make .venv if there is none. Then setup_windows.py, which gets the arguments, fills it.
setlocal
set "venv=%~dp0..\.venv"
if exist "%venv%\Scripts\python.exe" goto fill

call uv --version >nul 2>&1
if "%errorlevel%"=="0" goto make_with_uv

rem `py` comes with Python from python.org. `python` may be only a link to the Microsoft Store.
set "is_new_enough=import sys, ensurepip; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
call %python% -c "%is_new_enough%" >nul 2>&1
if "%errorlevel%"=="0" goto make_with_python
set "python=python"
call %python% -c "%is_new_enough%" >nul 2>&1
if "%errorlevel%"=="0" goto make_with_python

echo Chagok needs uv, or Python 3.11 or later. 1>&2
exit /b 1

:make_with_uv
call uv venv --quiet --allow-existing --directory "%~dp0.." .venv
if errorlevel 1 exit /b 1
goto fill

:make_with_python
call %python% -m venv "%venv%"
if errorlevel 1 exit /b 1

:fill
"%venv%\Scripts\python.exe" "%~dp0setup_windows.py" %*
exit /b %errorlevel%
