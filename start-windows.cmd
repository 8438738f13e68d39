@echo off
rem Double-click this. It must stay UTF-8 with CRLF and no byte order mark, or cmd misreads it.
chcp 65001 >nul
setlocal
title Death Note GM
pushd "%~dp0"
if not exist launcher\start.py (
    echo Unpack the whole archive first, and start this file from the unpacked folder.
    echo Сначала распакуйте весь архив, а потом запустите этот файл из распакованной папки.
    pause
    exit /b 1
)
rem A uv that was installed a moment ago is not on PATH yet.
set "PATH=%PATH%;%USERPROFILE%\.local\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"
where /q uv
if errorlevel 1 (
    echo Death Note GM needs the program uv. Paste this line into PowerShell, then start this file again:
    echo Нужна программа uv. Вставьте эту строку в PowerShell, а потом снова запустите этот файл:
    echo.
    echo     winget install --id=astral-sh.uv -e
    echo.
    echo https://docs.astral.sh/uv/getting-started/installation/
    pause
    exit /b 1
)
uv run --no-project --python 3.13 launcher\start.py %*
if %errorlevel% neq 0 (
    pause
    exit /b 1
)
