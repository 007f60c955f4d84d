import type { Catalogue } from "./entry.ts";

/** What the operating system, the network or a library reports. Each is the cause of some other error. */
export const SYSTEM_ERRORS = {
  connectionClosed: {
    en: "the connection was closed",
    de: "die Verbindung wurde getrennt",
    fr: "la connexion a été coupée",
  },
  connectionRefused: {
    en: "the connection was refused",
    de: "die Verbindung wurde abgelehnt",
    fr: "la connexion a été refusée",
  },
  damaged: {
    en: "it is damaged",
    de: "die Datei ist beschädigt",
    fr: "le fichier est endommagé",
  },
  diskFault: {
    en: "the disk reported an error",
    de: "der Datenträger hat einen Fehler gemeldet",
    fr: "le disque a signalé une erreur",
  },
  diskFull: {
    terminal: "no space left on device",
    en: "the disk is full",
    de: "der Datenträger ist voll",
    fr: "le disque est plein",
  },
  fileInPath: {
    terminal: "not a directory",
    en: "a file stands where a folder should be",
    de: "an der Stelle eines Ordners liegt eine Datei",
    fr: "un fichier se trouve à la place d’un dossier",
  },
  fileTooLarge: {
    terminal: "file too large",
    en: "the file is too large for its disk",
    de: "die Datei ist zu groß für den Datenträger",
    fr: "le fichier est trop volumineux pour son disque",
  },
  hostNotFound: {
    en: "the server cannot be found; check the address and your connection",
    de: "der Server wurde nicht gefunden; prüfen Sie die Adresse und Ihre Verbindung",
    fr: "le serveur est introuvable ; vérifiez l’adresse et votre connexion",
  },
  inUse: {
    en: "another program is using it",
    de: "ein anderes Programm greift darauf zu",
    fr: "un autre programme l’utilise",
  },
  isFolder: {
    en: "it is a folder",
    de: "es ist ein Ordner",
    fr: "c’est un dossier",
  },
  nameTooLong: {
    terminal: "name too long",
    en: "its name is too long",
    de: "der Name ist zu lang",
    fr: "son nom est trop long",
  },
  noSuchFile: {
    terminal: "no such file or directory",
    en: "there is no such file or folder",
    de: "die Datei oder der Ordner existiert nicht",
    fr: "ce fichier ou ce dossier n’existe pas",
  },
  notAllowed: {
    terminal: "permission denied",
    en: "you do not have permission",
    de: "Ihnen fehlt die Berechtigung",
    fr: "vous n’avez pas l’autorisation nécessaire",
  },
  readOnly: {
    terminal: "read-only file system",
    en: "it is write-protected",
    de: "der Speicherort ist schreibgeschützt",
    fr: "l’emplacement est protégé en écriture",
  },
  serverAnswered: {
    terminal: "{host} answered {status}",
    en: "{host} turned the request down ({status})",
    de: "{host} hat die Anfrage abgewiesen ({status})",
    fr: "{host} a rejeté la demande ({status})",
  },
  serverSilent: {
    en: "the server fell silent",
    de: "der Server antwortet nicht mehr",
    fr: "le serveur ne répond plus",
  },
  unexpected: {
    terminal: "{detail}",
    en: "something unexpected went wrong",
    de: "ein unerwarteter Fehler ist aufgetreten",
    fr: "une erreur inattendue s’est produite",
  },
  untrustedCertificate: {
    terminal: "its certificate is not trusted; NODE_EXTRA_CA_CERTS names more authorities",
    en: "the server's certificate is not trusted",
    de: "dem Zertifikat des Servers wird nicht vertraut",
    fr: "le certificat du serveur n’est pas fiable",
  },
} as const satisfies Catalogue;
