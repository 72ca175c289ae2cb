#!/bin/sh
# On macOS, double-click this to start the site.
exec python3 "$(dirname "$0")/scripts/serve" "$@"
