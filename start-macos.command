#!/bin/sh
# Double-click this. Finder opens a terminal only for a file with this ending.
exec sh "$(dirname "$0")/start-linux.sh" "$@"
