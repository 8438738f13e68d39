"""English words. Changing a list needs a new rules version: see the package's docstring."""

# A list literal would be formatted one word to a line.
# ruff: noqa: SIM905

# Any of these can meet any noun, so none names a skin colour, a people or a fault of body or mind.
ADJECTIVES = """
Amber Ancient Arctic Ashen Autumn Azure Bitter Blazing Bleak Bold Brass Brave Bright Brisk Broken Bronze
Burning Calm Carbon Chrome Clever Coastal Cobalt Cold Copper Cosmic Covert Crimson Cryptic Crystal Curious
Daring Distant Double Dreamy Drifting Dusty Early Elder Electric Emerald Empty Eternal Evening Faded Fallen
Famous Fatal Fierce Final First Fleeting Floating Foggy Frosty Frozen Gentle Ghostly Glass Gloomy Glowing
Golden Granite Grim Haunted Hazy Heavy Hidden Hollow Humble Icy Idle Indigo Iron Jade Keen Last Little Lone
Lost Loyal Lucky Lunar Marble Midnight Mighty Misty Modest Morning Nameless Neon Nimble Noble Northern Pale
Paper Patient Phantom Polar Proud Quiet Rainy Rapid Rare Restless Rising Rogue Royal Ruby Rusty Scarlet
Secret Serene Sharp Silent Silver Sleepy Slow Sly Smoky Solar Solemn Steady Steel Stone Stormy Strange Stray
Sudden Summer Sunken Swift Twilight Unseen Urban Veiled Velvet Vintage Violet Wary Weary Wild Winter Wise
""".split()

# No animal or thing that doubles as an insult, and no two that sound alike.
NOUNS = """
Alibi Alley Anchor Anvil Arrow Atlas Badger Ballad Banner Beacon Bell Bishop Bison Blade Bridge Bullet Cabin
Candle Canyon Castle Cedar Cello Chapel Cinder Cipher Cloak Cloud Cobra Comet Compass Condor Courier Crane
Crown Dagger Domino Dragon Echo Eclipse Engine Envoy Falcon Feather Ferry Flame Flute Forest Fox Garden Gate
Glacier Glove Hammer Hawk Helmet Heron Hornet Hunter Island Jackal Jaguar Jester Key Knight Lantern Letter
Lion Lotus Lynx Magnet Mantis Maple Mask Meteor Mirror Moon Moth Needle Ocean Oracle Orbit Orchid Osprey
Otter Owl Panther Pearl Piano Pilot Pistol Planet Poet Prism Puzzle Radio Raven Riddle River Rocket Rook
Rose Sailor Scout Sentry Shadow Shield Signal Siren Spark Sparrow Sphinx Spider Star Statue Swan Tango
Temple Thistle Thorn Thunder Tide Tiger Torch Tower Train Trumpet Tunnel Valley Vault Viper Walrus Waltz
Whisper Willow Window Wolf
""".split()

# One spelling of each name, so that a name heard is a name known.
FIRST_NAMES = """
Aaron Abigail Adam Adrian Agnes Alan Albert Alex Alfred Alice Alison Amanda Amelia Amy Andrea Andrew Angela
Anna Anthony Arthur Audrey Barbara Barry Beatrice Benjamin Bernard Bethany Blake Bonnie Bradley Brandon
Brenda Brian Bridget Bruce Caleb Calvin Carl Caroline Catherine Cecilia Charles Charlotte Chloe Christine
Christopher Claire Claudia Clifford Colin Connor Constance Craig Cynthia Daisy Daniel Daphne Darren David
Dean Deborah Denise Dennis Derek Diana Dominic Donald Donna Doris Dorothy Douglas Duncan Dylan Edgar Edith
Edward Edwin Eileen Elaine Eleanor Elizabeth Ellen Emily Emma Eric Erin Esther Ethan Eugene Eva Evan Evelyn
Faith Felix Fiona Florence Frances Frank Frederick Gabriel Gary Gavin Gemma George Gerald Gilbert Gillian
Glenn Gloria Gordon Grace Graham Gregory Hannah Harold Harriet Harvey Hazel Heather Helen Henry Hilary Holly
Howard Hugh Ian Irene Iris Isaac Isabel Jack Jacob James Jane Janet Jason Jeffrey Jennifer Jeremy Jessica
Joan Joel John Jonathan Joseph Josephine Joshua Joyce Judith Julia Julian Justin Karen Kathleen Keith
Kenneth Kevin Kyle Laura Lawrence Leah Leonard Liam Lillian Linda Lisa Lorraine Louis Louise Lucas Lucy Luke
Lydia Mabel Madeline Malcolm Margaret Marion Mark Martha Martin Mary Matthew Maureen Megan Melanie Melissa
Michael Michelle Miles Miranda Molly Monica Nancy Natalie Nathan Neil Nicholas Nicole Nigel Nina Noah Nora
Norman Oliver Olivia Oscar Owen Pamela Patricia Patrick Paul Paula Penelope Peter Philip Phoebe Rachel Ralph
Rebecca Richard Rita Robert Rodney Ronald Rosemary Ross Roy Russell Ruth Ryan Sally Samantha Samuel Sandra
Sarah Scott Sean Sharon Sheila Simon Sophie Stanley Stella Steven Stuart Susan Sylvia Teresa Theodore Thomas
Timothy Toby Travis Trevor Valerie Vanessa Vera Veronica Victor Victoria Vincent Vivian Walter Warren Wayne
Wendy Wesley William Yvonne Zoe
""".split()

# Common ones, none of which belongs mostly to one famous person.
SURNAMES = """
Abbott Adams Adkins Ainsworth Aldridge Allen Alvarez Anderson Andrews Archer Arnold Ashby Ashford Ashton
Atkins Atkinson Austin Avery Bailey Baker Baldwin Ballard Banks Barber Barker Barlow Barnes Barnett Barrett
Bartlett Barton Bates Baxter Beasley Becker Beckett Bell Bennett Benson Bentley Berry Bishop Blackwell
Bolton Booth Bowen Bowers Bowman Boyd Bradford Bradshaw Brady Brandt Brennan Brewer Bridges Briggs Brock
Brooks Brown Bryant Buckley Burgess Burke Burnett Burns Burton Butler Byrne Caldwell Callahan Campbell
Cannon Carlson Carpenter Carr Carroll Carson Carter Cartwright Carver Castillo Chadwick Chambers Chandler
Chapman Chase Chen Clark Clayton Cobb Cole Coleman Collins Connolly Conway Cook Cooper Cordell Cox Crawford
Cross Cruz Cummings Cunningham Curtis Dalton Daniels Davenport Davidson Davis Dawson Day Delaney Denton Diaz
Dixon Dodd Doherty Donovan Dorsey Doyle Drake Dudley Duffy Dunlap Dunn Dyer Eaton Edwards Eldridge Elliott
Ellis Emery Erickson Evans Farley Farmer Farrell Fenton Ferguson Fields Finch Fisher Fitzgerald Fleming
Fletcher Flores Flynn Foley Forbes Ford Foster Fowler Francis Franklin Fraser Freeman Frost Fuller Gallagher
Garcia Gardner Garner Garrett Gibbs Gibson Gill Gilmore Glover Goddard Gomez Goodman Goodwin Gould Grant
Graves Gray Green Griffin Griffiths Hadley Hale Hall Hamilton Hammond Hampton Hancock Hanson Harding Hardy
Harmon Harper Harrington Harris Harrison Hart Hartley Hastings Hawkins Hayes Haynes Hayward Heath Henderson
Hensley Hewitt Hicks Higgins Hill Hobbs Hodges Hoffman Holden Holland Holloway Holt Hooper Hopkins Horton
Howell Hubbard Hudson Hughes Hunt Hunter Hurst Hutchinson Ingram Irwin Jacobs Jarvis Jenkins Jennings Jensen
Johnson Jones Kane Keller Kelly Kemp Kendall Kent Kerr Kim Kimball Kirby Kirk Klein Knight Knox Lambert Lane
Lang Langley Larson Lawson Lee Lewis Lindsay Little Lloyd Lockwood Logan Long Lopez Lowe Lowell Lynch Lyons
Mackenzie Maddox Malone Mann Manning Marsden Marsh Marshall Martinez Mason Massey Matthews Maxwell Mayfield
Maynard McBride McCarthy McCoy McDonald McGuire McKay McLean Meadows Mercer Merritt Meyer Middleton Miller
Mills Mitchell Montgomery Moody Moore Morales Moran Morgan Morris Morrison Morton Moss Mullins Murphy Murray
Myers Nash Neal Nelson Newman Nichols Noble Nolan Norris Norton Norwood Novak Oakley Ogden Olson Ortiz
Osborne Owens Page Palmer Park Parker Parsons Patel Patterson Payne Pearson Perez Perkins Perry Peters
Peterson Phillips Pierce Pollard Poole Porter Potts Powell Powers Pratt Prescott Preston Price Pritchard
Quinn Radford Ramirez Ramsey Randall Reed Reeves Reyes Reynolds Rhodes Rice Richards Richardson Riley Rivera
Robbins Roberts Robertson Robinson Rogers Rowe Rowland Sanchez Sanders Saunders Sawyer Schmidt Schneider
Schultz Sharp Shaw Sheldon Shelton Shepherd Sherman Silva Simmons Sims Sinclair Singh Skinner Slater Sloan
Smith Snyder Sparks Spencer Stafford Stanton Steele Stevens Stewart Stokes Stone Sullivan Summers Sutherland
Sutton Swanson Sweeney Talbot Tanner Tate Taylor Thompson Thornton Thorpe Todd Torres Townsend Tucker Turner
Tyler Underwood Vance Vaughn Wade Wakefield Walker Wallace Walsh Walters Walton Ward Warner Waters Watkins
Watson Watts Weaver Webb Webster Welch Wells West Wheeler Whitaker White Whitfield Whitley Wilcox Wilkins
Wilkinson Williams Willis Wilson Winters Wolfe Wong Wood Woodward Wright Wyatt Yates York Young Zimmerman
""".split()

SECT_KINDS = """
Children Choir Circle Covenant Disciples Heralds Keepers Lodge Order Watchers
""".split()

# Not Golden or Black: with these emblems they would name real movements.
SECT_ADJECTIVES = """
Ashen Cold Crimson Eternal Hidden Last Nameless Pale Righteous Silent Unseen Veiled
""".split()

SECT_EMBLEMS = """
Bell Candle Chalice Crown Dawn Flame Gate Mask Moon Seal Star Tower
""".split()
