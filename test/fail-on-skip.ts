import type { Reporter, TestModule } from 'vitest/node';

/** For CI, where a test that did not run must not look like one that passed. */
export default class FailOnSkip implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    for (const module of modules) {
      for (const test of module.children.allTests('skipped')) {
        console.error(`Skipped, which CI does not allow: ${module.moduleId} > ${test.fullName}`);
        process.exitCode = 1;
      }
    }
  }
}
