package document

import (
	"strings"
	"testing"
)

// backticks lets a sample be a raw string.
func backticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

var sampleRST = backticks(`.. _top:

=======
Ferries
=======

:Author: A. Berg

.. A comment
   on two lines.

.. |boat| replace:: the *Selkie*
.. toctree::
   :hidden:

   other

Fares
-----

Take |boat| to ´Oban <http://o>´_ or Mull_ [1]_, with **10**\ :sup:´6´ others, 2 * 3 * 4 and
´´a_*b*´´; see :ref:´the map <map>´, :func:´~sea.sail´ and __init__ in :pep:´8´::

    if a:
        sail()

- Deck:

  1. Two hands
     work here.
  2. One rests.

A. Berg is the
captain.

.. note:: It may
   be late.

.. envvar:: FERRY_HOME
   :noindex:

   Its port.

   .. versionchanged:: 2.1
      It may be empty.

-v, --verbose  Say more.

tide
    The sea's rise.

.. code-block:: python
   :linenos:

   stop()

Crew
----

.. [1] An island.
`)

func TestRST(t *testing.T) {
	for _, name := range []string{"a.rst", "a.rst.txt", "stdin"} {
		d := mustRead(t, name, sampleRST, Options{})
		wantOutline(t, d, "H1 Ferries", "N Author: A. Berg", "H2 Fares",
			"P Take the Selkie to Oban or Mull, with 10⁶ others, 2 * 3 * 4 and a_*b*; see the map, sail and __init__ in PEP 8:", "X if a:\n    sail()",
			"I1 Deck:", "I2 Two hands work here.", "I2 One rests.", "P A. Berg is the captain.", "P It may be late.",
			"H7 FERRY_HOME", "I1 Its port.", "I1 Changed in version 2.1: It may be empty.", "H7 -v, --verbose", "I1 Say more.", "H7 tide", "I1 The sea's rise.",
			"X stop()", "H2 Crew", "N An island.")
		if line := locate(d, "the map").Line; line != 22 {
			t.Errorf("line %d, want 22", line)
		}
	}
}

const sampleRSTTables = `+------+--------+
| Port | Fare   |
+======+========+
| 東京 | 9 or   |
|      | *more* |
+------+--------+
| Both the same |
+---------------+

=====  =====
Port   Fare
=====  =====
Oban   9 on
       weekdays
Mull   7
=====  =====

.. list-table:: Fares
   :header-rows: 1

   * - Port
     - Fare
   * - Oban
     - 9

.. csv-table::
   :header: "Port", "Fare"

   "Oban, north", 9
`

func TestRSTTables(t *testing.T) {
	wantOutline(t, mustRead(t, "a.rst", sampleRSTTables, Options{}), "T1 Port | Fare", "T2 東京 | 9 or more", "T2 Both the same",
		"T1 Port | Fare", "T2 Oban | 9 on weekdays", "T2 Mull | 7", "C Fares", "T1 Port | Fare", "T2 Oban | 9", "T1 Port | Fare", "T2 Oban, north | 9")
}

func TestRSTFootnoteThatStartsOnItsSecondLine(t *testing.T) {
	wantBlocks(t, mustRead(t, "a.rst", "It sailed.\n\n.. [1]\n   At noon.\n", Options{}), "P It sailed.", "N At noon.")
}
