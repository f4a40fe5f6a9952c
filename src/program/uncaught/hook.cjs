// Ends Node.js with an exit code that tells what kind of exception nobody caught.
process.on("uncaughtException", (error) => {
  console.error(error);
  const lacksFile = ["ENOENT", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"].includes(error?.code);
  if (lacksFile || error instanceof ReferenceError || error instanceof SyntaxError) {
    process.exit(231);
  }
  process.exit(error?.code === "ERR_ASSERTION" ? 232 : 233);
});
