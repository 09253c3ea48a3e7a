export { GamebaseClient } from './client.js';
export { GamebaseError } from './error.js';
export { guest } from './http.js';
