#!/usr/bin/env node
/**
 * The `anel` command. This folder holds only flags: each file in commands/ declares a command's, and hands their
 * values to one function of a floor below, which is loaded only when that command runs.
 */

import { setFlagsFromString } from 'node:v8';

// A node's garbage is small and short-lived, yet V8 would grow its young generation to 32 MiB for it, and put off
// collecting the old one. Loading the program already makes both grow, so this comes first.
if (process.argv[2] === 'node') setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');

// Not awaited: what a command loads may import from the bundle's entry, which must have finished by then.
void import('./dispatch.js');
