@echo off
rem On Windows, double-click this to start the site.
title clubrating
where /q py || (
  echo Install Python 3.11 or later from python.org, then try again.
  pause
  exit /b 1
)
py -3 "%~dp0scripts\serve" %* || pause
