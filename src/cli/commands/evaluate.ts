import type { Commands } from '../command.js';

export const evaluateCommands: Commands = () => undefined;
