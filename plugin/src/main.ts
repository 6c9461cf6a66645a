import { Plugin } from "obsidian";

export default class SessionDebriefPlugin extends Plugin {}
