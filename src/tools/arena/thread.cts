// Piscina would `require` an ES module, and Node 20 aborts the process if the thread is stopped meanwhile.
export = async (batch: import('./batch.js').Batch): Promise<import('./statistics.js').Outcome[]> =>
  (await import('./batch.js')).default(batch);
