// What the browsers have and Debian 12's Node lacks. Every unit test is bundled with it.
import { webcrypto } from "node:crypto";
import "core-js/es/array";

globalThis.crypto ??= webcrypto;
