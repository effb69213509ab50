import type { Commands } from '../command.js';

export const exportCommands: Commands = () => undefined;
