// What the hall sends. `python -m tools.browser_types` writes this file, and no browser loads it.

/**
 * @typedef {object} Bar
 * @property {number} part
 * @property {number} whole
 */

/**
 * @typedef {object} BoardData
 * @property {string} game
 * @property {string} about
 * @property {Array<[string, number | string]>} facts
 * @property {string} status
 * @property {string} news
 * @property {Array<string>} actions
 */

/**
 * @typedef {object} Offer
 * @property {string} action
 * @property {string} label
 * @property {Array<string>} keys
 */

/**
 * @typedef {object} Entry
 * @property {string} action
 * @property {string} label
 * @property {string} detail
 * @property {string} key
 * @property {string} setting
 * @property {boolean} gap
 * @property {string} more
 * @property {string} picture
 * @property {string} card
 * @property {boolean} in_navigation
 * @property {boolean} needs_keys
 * @property {string} download
 */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {Array<string>} heading
 * @property {Array<Array<number | string | Array<number> | Bar>>} rows
 * @property {number | null} mine
 * @property {number} skipped
 * @property {boolean} wraps
 */

/**
 * @typedef {object} AnyPage
 * @property {Array<string>} actions
 */

/**
 * @typedef {object} Menu
 * @property {Array<string>} actions
 * @property {"menu"} kind
 * @property {string} title
 * @property {Array<Entry>} entries
 * @property {string} logo
 * @property {string} footer
 * @property {string} empty
 * @property {string} text
 * @property {string} link
 * @property {Array<string>} qr
 * @property {Array<number>} chart
 * @property {Array<Table>} tables
 */

/**
 * @typedef {object} Text
 * @property {Array<string>} actions
 * @property {"text"} kind
 * @property {string} title
 * @property {string} text
 * @property {Array<Offer>} offers
 * @property {boolean} share
 * @property {string} link
 * @property {Array<string>} qr
 */

/**
 * @typedef {object} Question
 * @property {Array<string>} actions
 * @property {"question"} kind
 * @property {string} prompt
 * @property {string} default
 * @property {number} limit
 * @property {string} explanation
 * @property {boolean} hidden
 * @property {boolean} many_lines
 * @property {string} file_types
 * @property {number} largest_upload
 * @property {Array<Offer>} offers
 */

/**
 * @typedef {object} KeyRequest
 * @property {Array<string>} actions
 * @property {"key"} kind
 * @property {string} text
 */

/**
 * @typedef {object} Play
 * @property {Array<string>} actions
 * @property {"play"} kind
 * @property {BoardData} board
 * @property {boolean} onlooker
 * @property {Record<string, string>} keys
 * @property {boolean} sounds
 * @property {string} note
 * @property {string} caption
 * @property {Array<string>} talk
 * @property {string} tag
 * @property {Record<string, string>} marks
 * @property {[number, number] | null} progress
 * @property {Array<Offer>} buttons
 * @property {string} status
 * @property {number | null} seconds_left
 * @property {Text | Question | null} question
 */

/**
 * @typedef {object} Help
 * @property {Array<string>} actions
 * @property {"help"} kind
 * @property {string} title
 * @property {string} text
 * @property {Array<[string, string]>} keys
 * @property {Play} [play]
 */

/**
 * @typedef {object} Ending
 * @property {Array<string>} actions
 * @property {"ending"} kind
 * @property {Play} play
 * @property {string} headline
 * @property {Array<string>} remarks
 * @property {string} score
 * @property {Table | null} neighbours
 * @property {string} public_place
 * @property {boolean} won
 * @property {Array<Offer>} offers
 */

/**
 * @typedef {object} Scoreboard
 * @property {Array<string>} actions
 * @property {"scoreboard"} kind
 * @property {Array<string>} games
 * @property {number} game
 * @property {Array<string>} tabs
 * @property {number} tab
 * @property {Table} table
 * @property {boolean} replays
 * @property {boolean} dated
 * @property {number} page
 */

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {string} place
 */

/**
 * @typedef {object} Turns
 * @property {number} count
 * @property {string} text
 */

/**
 * @typedef {object} Surroundings
 * @property {string} place
 * @property {string} theme
 * @property {Array<[number, number]> | null} tune
 * @property {Turns} turns
 * @property {string} name
 * @property {number} [frame]
 * @property {Notice} [notice]
 */

/**
 * @typedef {object} Named
 * @property {"named"} kind
 */

/**
 * @typedef {object} Gone
 * @property {"gone"} kind
 * @property {string} text
 * @property {boolean} may_retry
 */

/**
 * @typedef {object} Pong
 * @property {"pong"} kind
 */

/**
 * @typedef {object} HangmanBoard
 * @property {string} game
 * @property {string} about
 * @property {Array<[string, number | string]>} facts
 * @property {string} status
 * @property {string} news
 * @property {Array<string>} actions
 * @property {number} energy
 * @property {boolean} gentle
 * @property {boolean} solved
 * @property {string} state
 * @property {string} tone
 * @property {string} spoken
 * @property {string} clue
 * @property {Array<[string, string]>} tiles
 * @property {boolean} paused
 * @property {Array<[string, string, string]>} letters
 * @property {Array<number>} keyboard
 * @property {Array<[string, number, number]>} awards
 * @property {Array<[string, string]>} past
 */

/**
 * @typedef {object} RobotsBoard
 * @property {string} game
 * @property {string} about
 * @property {Array<[string, number | string]>} facts
 * @property {string} status
 * @property {string} news
 * @property {Array<string>} actions
 * @property {number} rows
 * @property {number} cols
 * @property {[number, number]} player
 * @property {Array<[number, number]>} robots
 * @property {Array<[number, number]>} heaps
 * @property {Array<[number, number]>} crashes
 * @property {Record<string, [number, number]>} safe
 * @property {number} level
 * @property {number} charges
 * @property {boolean} free
 * @property {boolean} eaten
 * @property {boolean} cleared
 * @property {string} hint
 */

/**
 * @typedef {object} DotsPlayer
 * @property {string} name
 * @property {string} initial
 * @property {number} score
 * @property {string} tone
 * @property {boolean} you
 */

/**
 * @typedef {object} DotsGraph
 * @property {Array<[number | null, number | null]>} points
 * @property {number} current
 */

/**
 * @typedef {object} DotsBoard
 * @property {string} game
 * @property {string} about
 * @property {Array<[string, number | string]>} facts
 * @property {string} status
 * @property {string} news
 * @property {Array<string>} actions
 * @property {number} rows
 * @property {number} cols
 * @property {Array<DotsPlayer>} players
 * @property {number | null} turn
 * @property {string} cursor
 * @property {Array<[string, string, string]>} lines
 * @property {Array<[number, number, number]>} boxes
 * @property {Array<[number, number, string, boolean]>} chains
 * @property {Array<string>} coordinates
 * @property {Record<string, number>} margins
 * @property {DotsGraph | null} graph
 */

/**
 * @typedef {object} WormBoard
 * @property {string} game
 * @property {string} about
 * @property {Array<[string, number | string]>} facts
 * @property {string} status
 * @property {string} news
 * @property {Array<string>} actions
 * @property {number} rows
 * @property {number} cols
 * @property {boolean} classic
 * @property {Array<[number, number]>} body
 * @property {[number, number] | null} food
 * @property {number} number
 * @property {string} heading
 * @property {number} steps
 * @property {number} interval
 * @property {boolean} paused
 * @property {boolean} waiting
 * @property {string} tone
 */

/** @typedef {Menu | Text | Question | Help | KeyRequest | Play | Ending | Scoreboard} Page */
/** @typedef {Page & Surroundings} SentPage */
/** @typedef {SentPage | Named | Gone | Pong} Message */

export {};
