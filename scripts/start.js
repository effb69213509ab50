// `npm start`: `namesake serve` from a checkout, in this process so that signals reach it.
import './set-up.js';

process.argv.splice(2, 0, 'serve');
await import('../dist/src/cli/main.js');
