import type { Commands } from '../command.js';

export const jurisdictionsCommands: Commands = () => undefined;
