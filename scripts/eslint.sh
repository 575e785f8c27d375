#!/bin/sh
# ESLint keeps the types of every package that it has met, and all of them do not fit in one heap.
set -eu
printf '%s\n' apps/* libs/* | xargs -n 9 -P 2 eslint --max-warnings 0
eslint --max-warnings 0 --ignore-pattern 'apps/' --ignore-pattern 'libs/' .
