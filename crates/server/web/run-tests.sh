#!/bin/sh
# Runs the browser tests, or the command given, in a network namespace of its own. Nothing outside
# can be reached from it, and the page is served on an address that browsers do not trust as they
# trust loopback. Needs Linux, `unshare` and `ip`, but not root.
set -eu
cd "$(dirname "$0")"

[ $# -gt 0 ] || set -- npm test
[ "$(id -u)" = 0 ] && flags=-n || flags=-rn

# `ip` is not on every user's path.
PATH=$PATH:/usr/sbin:/sbin
exec unshare "$flags" sh -c \
    'ip link set lo up && ip address add 192.168.1.20/32 dev lo && exec "$@"' run-tests "$@"
