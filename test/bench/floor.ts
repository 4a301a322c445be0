// The least that any scanner must do: list the tree.
function count(folder: string): number {
  let entries = 0;
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    entries += isDirectory && name !== ".git" && name !== "node_modules" ? count(`${folder}/${name}`) : 1;
  }
  return entries;
}

console.log(count(Deno.args[0]));
