/* The fair Easthaven player again, in C, for the speed that self-play needs. Each part names the Python module that it
 * mirrors, and tests/trainer checks that they agree. The constants of kabal_engine.blind.facts come in as macros. */
#include <stdbool.h>
#include <stdint.h>

enum { COLUMNS = 7, PACK = 52, RANKS = 13, HOME = -1, NEVER = 7 };
enum { MOST_FACTS = 448, MOST_STEPS = 128, MOST_NODES = 4096, MOST_LINE = 512 };

typedef uint64_t CardSet;
#define BIT(card) ((CardSet)1 << (card))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* `cards` are the face-up ones. With none of those, the last hidden card is a blank: turned up, but not yet seen. */
typedef struct { uint8_t hidden, size, cards[PACK]; } Pile;
typedef struct { Pile piles[COLUMNS]; uint8_t foundations[4], stock; } Table;
typedef struct { int8_t card, source, target; } Step;
typedef struct { int count; uint16_t rows[MOST_FACTS]; } Facts;
/* How the table stood at a line's first turn-up. `empty` is negative if there was none. */
typedef struct { int empty, fits; } Turn;

typedef struct {
    float first[FACTS][FIRST_UNITS];
    float second[STAGES][FIRST_UNITS + 1][SECOND_UNITS]; /* The last row is the bias. */
    float output[STAGES][SECOND_UNITS];
} Network;
/* Laid out as the weights file is. */
typedef struct {
    Network network;
    float column_promise[STAGES][COLUMN_FACTS], step_promise[STAGES][STEP_KINDS], unit_promise[STAGES][FIRST_UNITS];
} Weights;
typedef struct { float first[FIRST_UNITS], second[SECOND_UNITS]; } Units;

typedef struct {
    Table table;
    Turn turn;
    Step step;
    int parent, lead;
    int turned_at; /* The node that made the first turn-up on the way here, or -1. */
    float value;
    Units units;
} Node;
/* A step that could be tried from a node. */
typedef struct { float promise; int number; int16_t parent; uint8_t kind; Step step; } Lead;
typedef struct {
    Node nodes[MOST_NODES];
    Lead leads[MOST_NODES * MOST_STEPS];
    int endings[MOST_NODES];
    int count, lead_count, ending_count;
} Search;

static inline int stage_of(const Table *table) { return (table->stock + COLUMNS - 1) / COLUMNS; }
static inline int reach_of(const Table *table) { return MIN(table->stock, COLUMNS); }
static inline bool is_blank(const Pile *pile) { return pile->hidden && !pile->size; }
static inline bool is_empty(const Pile *pile) { return !pile->hidden && !pile->size; }
static inline int last_of(const Pile *pile) { return pile->cards[pile->size - 1]; }
static inline bool is_red(int card) { return (card + 1) & 2; }
static inline bool is_ready(const Table *table, int card) { return table->foundations[card & 3] == card >> 2; }
static inline CardSet takes(int card) { return (CardSet)(is_red(card) ? 9 : 6) << (card & ~3) >> 4; }

/* layout.c */
int run_start(const Pile *pile);
int list_steps(const Table *table, Step *steps);
void move_cards(Pile *source, Pile *target, int card);
void take_step(Table *table, Step step);
bool forced_step(const Table *table, Step *step);
uint64_t key_of(const Table *table);
CardSet unseen_cards(const Table *table);

/* features.c */
void add_column_facts(const Pile *pile, bool spared, Facts *facts);
Turn turn_of(const Table *table, CardSet unseen);
void describe(const Table *table, CardSet unseen, Turn turn, Facts *facts);

/* network.c */
float log_odds(const Network *network, const Facts *facts, int stage, Units *units);
void add_gradient(const Network *network, const Facts *facts, int stage, const Units *units, float error, Network *sum);

/* search.c */
void search(const Weights *weights, const Table *table, int effort, Search *found);
void play_up_to_new_card(const Table *start, const Search *found, int ending, Table *table);
bool can_finish(const Table *table, int effort);

/* learning.c */
extern Weights weights;
