# What drawing text needs.
