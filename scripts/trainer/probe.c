/* What the tests ask of this player, to hold it against the Python one. */
#include "trainer.h"

static Search found;

/* Searches a table, and gives the log-odds of its best ending and the table that would be played to. */
bool probe_search(const Table *table, int effort, float *value, Table *played) {
    search(&weights, table, effort, &found);
    if (!found.ending_count) return false;
    *value = found.nodes[found.endings[0]].value;
    play_up_to_new_card(table, &found, found.endings[0], played);
    return true;
}

void probe_facts(const Table *table, bool as_turn, Facts *facts) {
    CardSet unseen = unseen_cards(table);
    describe(table, unseen, as_turn ? turn_of(table, unseen) : (Turn){-1, 0}, facts);
}

/* The steps from a table that has no forced one, each with its promise. */
int probe_leads(const Table *table, Step *steps, float *promises) {
    search(&weights, table, 1, &found);
    int count = 0;
    for (; count < found.lead_count && !found.leads[count].parent; count++)
        steps[count] = found.leads[count].step, promises[count] = found.leads[count].promise;
    return count;
}
