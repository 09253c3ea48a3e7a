/** View deltas, from the server's writer to both clients' readers. */
package dev.gamebase.tests.deltas;
