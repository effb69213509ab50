import type { Commands } from '../command.js';

export const sourceCommands: Commands = () => undefined;
