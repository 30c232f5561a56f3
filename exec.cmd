@rem Windows lacks the `exec` with which the npm scripts step aside for signals.
@%*
