/** Common in the embedded model's languages, and no everyday word in any of them. */
const GIVEN_NAMES =
  `Adrian Alain Albert Alexander Alexandra Alexandru Alice Alina Ana Andrea Andreas Andrei Andrew André
Angela Angelika Anja Anke Anna Anne Anthony Antoine Antje Anton Axel Barbara Beate Benjamin Bernard Bernd Bernhard Bettina
Birgit Brian Brigitte Bruno Camille Carsten Catherine Charles Charlotte Christa Christiane Christina Christine Christoph
Christophe Christopher Claudia Cornelia Cristian Cristina Dagmar Daniel Daniela David Dennis Dieter Dirk Dominique Doris Edward
Elena Elisabeth Elizabeth Elke Emil Emily Emma Eric Erich Erika Eva Fabian Felix Florian Florin Franz Franziska François
Françoise Friedrich Fritz Gabriel Gabriele Georg George Georges Gerd Gerhard Gheorghe Gisela Günter Günther Hanna Hannah Hans
Harald Heike Heinrich Heinz Helen Helga Helmut Henri Henry Herbert Hermann Holger Horst Ines Inge Ingrid Ioan Ioana Isabelle
Jacques Jakob James Jana Jane Jean Jennifer Jens Jessica Joachim Jochen Johann Johanna Johannes John Jonas Josef Joseph Julia
Julie Julien Jutta Jörg Jürgen Kai Karin Karl Katharina Katja Katrin Kerstin Kevin Klaus Kurt Lars Laura Laurent Lea Lena
Leon Linda Lisa Louis Ludwig Lukas Manfred Manuela Marc Marcel Marco Margaret Maria Marianne Marie Marion Markus Martin Martina
Mary Matthew Matthias Maximilian Melanie Michael Michaela Michel Mihai Mihaela Monika Monique Moritz Nadine Nathalie Nicolae
Nicolas Nicole Nina Norbert Oliver Olivier Otto Patricia Patrick Paul Paula Peter Petra Philipp Philippe Pierre Rainer Ralf
Regina Renate Richard Robert Roland Rolf Rudolf Sabine Sandra Sarah Sebastian Silke Simon Simone Sonja Sophie Stefan Stefanie
Stephan Stephanie Stephen Steven Susan Susanne Sven Sylvie Tanja Thierry Thomas Thorsten Tim Tobias Torsten Udo Ulrich Ulrike
Ursula Ute Uwe Vasile Volker Walter Werner Wilhelm William Wolfgang Yvonne`.split(/\s/);

const TITLE = "(?:Herrn?|Frau|Dr\\.|Prof\\.|Mrs?\\.?|Ms\\.?|Monsieur|Madame|Mme|[Dd]omnule?|[Dd]oamn[aă]) ";
const NAME = "\\p{Lu}\\p{Ll}+(?:-\\p{Lu}\\p{Ll}+)?";
const GIVEN = `(?:${GIVEN_NAMES.join("|")})(?:-\\p{Lu}\\p{Ll}+)? `;
/** In a sentence the model knows a name by its place, and a German noun after a given name may be its object. */
const PERSON = new RegExp(
  `(?:(?<!\\p{L})(?:${GIVEN})+(?:\\p{Lu}\\. |v[ao]n |de )?|(?<=${TITLE}))${NAME}(?=$|,| [(/|–]| (?:und|and|et|și) )`,
  "gu",
);
const OFFICE =
  /präsident|minister|kanzler|meister|vorsitz|kolleg|do[ck]tor|profess|dire[ck]t|kommiss|abgeordn|anw[aä]lt|president|président|chair|speaker|mayor|secretar|ambassad|commiss|justice|președinte/i;

/** People's names in an address, a greeting or a signature, where the model would turn Sabine Koch into a cook. */
export function peopleIn(text: string): RegExpExecArray[] {
  if (/[.!?]$/.test(text)) return [];
  return [...text.matchAll(PERSON)].filter(([name]) => name.includes(" ") || !OFFICE.test(name));
}
