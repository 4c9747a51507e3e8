# A tool that runs its argument as a script, with a small client for the proxy that it is given.

connect() {
    local address=${http_proxy#*@} login=${http_proxy#http://}
    exec 3<>"/dev/tcp/${address%:*}/${address#*:}" || exit 1
    printf '%s HTTP/1.1\r\nProxy-Authorization: Basic %s\r\n\r\n' \
        "$1" "$(printf %s "${PASSWORD:-${login%@*}}" | base64)" >&3
}

# get HOST:PORT/PATH prints the response, and follows a redirect.
get() {
    local response location
    connect "GET http://${1#http://}"
    response=$(tr -d '\r' <&3)
    location=$(sed -n 's/^location: //p' <<<"$response")
    if [ -n "$location" ]; then get "$location"; else echo "$response"; fi
}

# tunnel HOST:PORT prints the answer to CONNECT, and then the page at /.
tunnel() {
    local status
    connect "CONNECT $1"
    read -r status <&3 && echo "$status"
    [[ $status == *200* ]] || exit 1
    printf 'GET / HTTP/1.1\r\n\r\n' >&3
    cat <&3
}

[ "$1" = --version ] || eval "$1"
