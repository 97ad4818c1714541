#!/usr/bin/env node
require('../dist/cli/launch.cjs').launch(process.argv.slice(2));
