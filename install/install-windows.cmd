@echo off
rem Double-click to install pairingsheet and its Excel add-in, for this user only.
setlocal
set "project=%~dp0.."
set "private=%LOCALAPPDATA%\pairingsheet\python"
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
cd /d "%LOCALAPPDATA%"

set "problem=Unpack the whole download first, and keep this file in its folder."
if not exist "%project%\pyproject.toml" goto failed

set "problem=Install Python 3.11 or later from python.org, then run this again."
set "python=py -3"
%python% -c "%recent%" >nul 2>&1 && goto found
set "python=python"
%python% -c "%recent%" >nul 2>&1 || goto failed

:found
echo Installing pairingsheet. This takes a few minutes, and needs the internet.
set "problem=Python could not make its private folder. Close Excel, then run this again."
%python% -m venv --clear "%private%" || goto failed
set "problem=The download failed. Check the connection, then run this again."
"%private%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --compile "%project%" || goto failed
set "problem=The add-in was not installed; see above."
"%private%\Scripts\python.exe" -m pairingsheet install || goto failed
echo Done.
pause
exit /b 0

:failed
echo.
echo %problem%
pause
exit /b 1
