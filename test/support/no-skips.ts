/** A reporter for CI, where a skipped test would hide a fault. */
export default class NoSkips {
  onTestRunEnd(modules) {
    for (const { module, fullName } of modules.flatMap(({ children }) => [...children.allTests("skipped")])) {
      console.error(`Skipped in CI: ${module.relativeModuleId} > ${fullName}`);
      process.exitCode = 1;
    }
  }
}
