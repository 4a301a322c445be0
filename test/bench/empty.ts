// What Deno takes to start and exit.
