# What reading other tools' files needs.
