# shellcheck shell=bash
# Times parts of a Script-Fu program, which has no clock of its own. Needs only bash and GIMP.

# timed_script_fu FILE: runs it with (timed label call) defined, and prints "LABEL<tab>MICROSECONDS"
# for each use. GIMP's own output shows only if the program fails.
timed_script_fu() {
    local line now began=0 status=1 heard=()
    local program='(begin
      (gimp-message-set-handler CONSOLE)
      (define (timed label call)
        (gimp-message "@start")
        (let ((result (call)))
          (gimp-message (string-append "@stop " label))
          result))
      (load (getenv "TESSERA_SCRIPT")))'
    while IFS= read -r line; do
        now=${EPOCHREALTIME//[!0-9]/}
        case $line in
        *@start) began=$now ;;
        *'@stop '*) printf '%s\t%d\n' "${line#*@stop }" $((now - began)) ;;
        '@exit '*) status=${line#@exit } ;;
        ?*) heard+=("$line") ;;
        esac
    done < <(
        TESSERA_SCRIPT=$1 gimp-console --no-data --no-fonts --quit \
            --batch-interpreter plug-in-script-fu-eval --batch "$program" 2>&1 </dev/null &&
            printf '\n@exit 0\n'
    )
    ((status == 0)) || printf '%s\n' "${heard[@]}" >&2
    return "$status"
}

# The back end of the last run in TESSERA_LOG, such as "cpu, AVX2".
last_backend() {
    local lines pattern='backend=([a-z]+) device="([^"]*)"'
    mapfile -t lines <"$TESSERA_LOG"
    [[ ${lines[-1]} =~ $pattern ]] && echo "${BASH_REMATCH[1]}, ${BASH_REMATCH[2]}"
}
